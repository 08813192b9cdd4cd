"""Fetching the images and the weights, once, into the user's cache."""

from pathlib import Path

import torch.hub

from ensemble_kit.errors import LabError


def download(url: str, file_name: str, alternative: str) -> Path:
    path = Path(torch.hub.get_dir()) / "ensemble-lab" / file_name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            torch.hub.download_url_to_file(url, str(path))
        except OSError as error:
            raise LabError(f"Could not download {url} ({error}). {alternative}") from error
    return path
