# Runs in a container of unpacked Debian packages. Installs /packages and writes the result to /out/root.tar.
set -euo pipefail
umask 022
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8 TZ=UTC

# In a copy, because an engine puts files of its own into the container's /etc.
root=/bootstrap
mkdir -p $root/{dev,packages,var/lib/dpkg}
cp -a /bin /lib /lib64 /sbin /usr $root/
mkdir -p $root/etc/dpkg/dpkg.cfg.d $root/tmp
for package in /packages/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink --skip-old-files -C $root
done
chmod 1777 $root/tmp
cp /packages/*.deb $root/packages/
cd $root
touch dev/null var/lib/dpkg/status
ln -s mawk usr/bin/awk

cat > etc/dpkg/dpkg.cfg.d/slim <<'END'
path-exclude=/usr/share/doc/*
path-include=/usr/share/doc/*/copyright
path-exclude=/usr/share/info/*
path-exclude=/usr/share/lintian/*
path-exclude=/usr/share/locale/*
path-exclude=/usr/share/man/*
path-include=/usr/share/man/man[1-9]
END
rm -rf usr/share/{doc,info,lintian,locale,man}/*

install() { chroot . dpkg --force-depends --force-unsafe-io --install "$@"; }
install packages/base-passwd_*
install packages/base-files_*
install packages/dpkg_*
install packages/libc6_*
rm usr/bin/awk
install packages/mawk_*
install packages/*.deb
test -z "$(chroot . dpkg --audit)"

# What would differ between two runs, and mount points that a build would otherwise add with the time of day.
rm -rf packages dev/* run/* tmp/* var/cache/ldconfig/aux-cache var/cache/debconf/*-old var/lib/dpkg/*-old etc/*-
find var/log -type f -delete
: > etc/hosts
: > etc/hostname
: > etc/resolv.conf
mkdir -p run/lock
chmod 1777 run/lock
tar --create --format=gnu --sort=name --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" --file=/out/root.tar -- *
