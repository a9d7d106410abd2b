"""`onefact cache`: the replies kept from SPARQL endpoints."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Inspect or empty the cache of --live.", no_args_is_help=True)

CacheDir = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The cache's folder, if not the user's cache folder.")
]


@app.command(epilog="Example: onefact cache info")
def info(cache_dir: CacheDir = None) -> None:
    """Show where the cache is and how much it holds."""
    from onefact.sources.live.cache import EXPIRY_DAYS, cache_folder, cache_size

    folder = cache_folder(cache_dir)
    replies, size = cache_size(folder)
    print(f"Folder:  {folder}")
    print(f"Replies: {replies:,}")
    print(f"Size:    {size / 1e6:.1f} MB")
    print(f"Expiry:  {EXPIRY_DAYS} days")


@app.command(epilog="Example: onefact cache clear --cache-dir ./cache")
def clear(cache_dir: CacheDir = None) -> None:
    """Remove every cached reply. Recordings and other files are left alone."""
    from onefact.sources.live.cache import cache_folder, clear_cache

    folder = cache_folder(cache_dir)
    removed = clear_cache(folder)
    what = "a damaged cache" if removed is None else f"{removed:,} {'reply' if removed == 1 else 'replies'}"
    print(f"Removed {what} from {folder}.")
