# The user `dev`. pip cannot write to /opt/env for them, and so installs into ~/.local.
if getent passwd 1000 >/dev/null || getent group 1000 >/dev/null; then
    echo "The dev image's user needs the id 1000, which this base has given away. Use a base without that user." >&2
    exit 1
fi
groupadd --gid 1000 dev
useradd --uid 1000 --gid dev --create-home --no-log-init --shell /bin/bash dev
mkdir -p /home/dev/.cache /home/dev/.local/bin
chown -R dev:dev /home/dev
# As in the runtime image, any other id can work there too.
chmod 1777 /home/dev /home/dev/.cache /home/dev/.local /home/dev/.local/bin

# sudo and login shells would each reset PATH.
tools=/usr/local/cuda/bin:/opt/env/bin
cat >/etc/sudoers.d/dev <<END
dev ALL=(ALL:ALL) NOPASSWD: ALL
Defaults secure_path="$tools:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
Defaults env_keep += "CUDA_HOME FORCE_CUDA TORCH_CUDA_ARCH_LIST"
Defaults !fqdn
END
chmod 440 /etc/sudoers.d/dev
cat >/etc/profile.d/torchkiln.sh <<END
case ":\$PATH:" in *:/opt/env/bin:*) ;; *) PATH="\$HOME/.local/bin:$tools:\$PATH" ;; esac
END
