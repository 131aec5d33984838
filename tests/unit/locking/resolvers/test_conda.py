import os
import ssl

import pytest
import trustme
from support.mirror import Mirror

from torchkiln.core.errors import InfrastructureFailed
from torchkiln.core.host import Host
from torchkiln.core.process import capture
from torchkiln.core.settings import Settings
from torchkiln.locking.resolvers.conda import CondaSolver, name_of


def test_a_private_ca_reaches_rattler_and_leaves_the_environment_as_it_was(indexes, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")

    def environment():
        return os.environ.get("SSL_CERT_FILE"), capture(["printenv", "SSL_CERT_FILE"]).stdout

    before = environment()
    with Mirror(tls=context) as private:
        private.files.update(indexes.mirror.files)
        host = Host(settings=Settings({"TORCHKILN_CONDA_MIRROR": f"{private.url}/conda"})).with_cache(tmp_path / "a")
        trusting = host.with_variable("PIP_CERT", str(tmp_path / "ca.pem")).with_cache(tmp_path / "b")
        assert [name_of(record) for record in CondaSolver(trusting).solve(["pip"], glibc="2.36")] == ["python", "pip"]
        assert environment() == before
        with pytest.raises(InfrastructureFailed, match="SSL_CERT_FILE for a private CA"):
            CondaSolver(host).solve(["pip"], glibc="2.36")
