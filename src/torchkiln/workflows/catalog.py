"""`catalog`: the page of images, from this machine's builds or from a registry."""

from pathlib import Path

from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.core.references import Repository
from torchkiln.matrix.load import Matrix
from torchkiln.publishing.catalog.model import Catalog, make_catalog
from torchkiln.publishing.catalog.site import write_site
from torchkiln.publishing.catalog.sources import from_project, from_registry
from torchkiln.publishing.registry import open_registry
from torchkiln.publishing.trust import Trust


def write_local_catalog(project: Project, matrix: Matrix, folder: Path) -> Catalog:
    listings = [from_project(project, entry) for entry in matrix.entries]
    catalog = make_catalog(listings, matrix.knowledge, matrix.repository, published=False)
    write_site(project, catalog, listings, folder)
    return catalog


def write_published_catalog(
    host: Host, project: Project, matrix: Matrix, repository: Repository, trust: Trust, folder: Path
) -> Catalog:
    with open_registry(host, repository) as registry, host.report.step(f"Verifying the images in {repository}"):
        listings = [from_registry(host, project, registry, entry, trust) for entry in matrix.entries]
    catalog = make_catalog(listings, matrix.knowledge, str(repository), published=True)
    write_site(project, catalog, listings, folder)
    return catalog
