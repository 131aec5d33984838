"""`torchkiln inspect`: where an image's size goes, and where its packages come from."""

import argparse

from torchkiln.cli import options
from torchkiln.cli.output import print_json, print_table
from torchkiln.core.errors import BadInput
from torchkiln.matrix.select import select_one
from torchkiln.workflows.inspect import Inspection, chains_to, differences, inspect_image
from torchkiln.workflows.run import last_build

LARGEST_SHOWN = 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID")
    parser.add_argument("other", nargs="?", metavar="OTHER_ID", help="show what differs between the two")
    parser.add_argument("--why", metavar="PACKAGE", help="show what pulled this package in")
    options.add_matrix(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.why and arguments.other:
        raise BadInput("--why goes with one id. Leave out the second.")
    host, project = options.host_of(arguments), options.project_of(arguments)
    matrix = options.matrix_of(arguments, host)
    records = [last_build(host, project, select_one(matrix, name)) for name in (arguments.id, arguments.other) if name]
    first, *others = (inspect_image(host, record) for record in records)
    if others:
        _print_differences(first, others[0], as_json=arguments.json)
    elif arguments.why:
        _print_chains(first, arguments.why, as_json=arguments.json)
    elif arguments.json:
        print_json(first)
    else:
        _print_inspection(first)
    return 0


def _size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 100_000 else f"{size / 1e3:,.1f} kB"


def _print_inspection(image: Inspection) -> None:
    print(f"{image.id}  {image.digest}\n")
    layers = [(layer.name, layer.compressed, layer.size) for layer in image.layers]
    layers.append(("total", sum(row[1] for row in layers), sum(row[2] for row in layers)))
    print_table(
        ("LAYER", "COMPRESSED", "UNPACKED"), [(name, _size(packed), _size(size)) for name, packed, size in layers]
    )
    print()
    largest, rest = image.packages[:LARGEST_SHOWN], image.packages[LARGEST_SHOWN:]
    rows = [(row.name, row.version, _size(row.size), row.origin, row.layer) for row in largest]
    if rest:
        rows.append((f"{len(rest)} more, see --json", "", _size(sum(row.size for row in rest)), "", ""))
    print_table(("PACKAGE", "VERSION", "UNPACKED", "FROM", "LAYER"), rows)
    print(f"\nPatches: {', '.join(image.patches) or 'none'}")


def _print_chains(image: Inspection, package: str, *, as_json: bool) -> None:
    chains = chains_to(image, package)
    if as_json:
        print_json([{"asked_by": chain[0].asked_by, "chain": [row.name for row in chain]} for chain in chains])
        return
    for chain in chains:
        start = chain[0].asked_by or "an optional feature of another package"
        print(" -> ".join([start, *(f"{row.name} {row.version}" for row in chain)]))


def _print_differences(first: Inspection, second: Inspection, *, as_json: bool) -> None:
    found = differences(first, second)
    shared = {layer.digest for layer in first.layers} & {layer.digest for layer in second.layers}
    if as_json:
        print_json({"first": first.id, "second": second.id, "shared_layers": sorted(shared), "differences": found})
        return
    if found:
        rows = [(each.kind, each.name, each.first or "-", each.second or "-") for each in found]
        print_table(("KIND", "NAME", first.id, second.id), rows)
    own = sum(layer.compressed for layer in second.layers if layer.digest not in shared)
    print(f"They share {len(shared)} layers. With {first.id} in hand, {second.id} is {_size(own)} to pull.")
