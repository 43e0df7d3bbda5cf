"""Photos are stored as fresh JPEGs, so nothing but their pixels is ever served."""

import hashlib
from io import BytesIO

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from assistant.errors import Refusal
from assistant.models import Photo, Report
from assistant.people import access
from assistant.reports import filing

MOST_PHOTOS = 6
MOST_BYTES = 20 * 2**20
MOST_PIXELS = 80_000_000
LONGEST_SIDE = 2560
FORMATS = ("JPEG", "PNG", "WEBP")


def attach(user: User, report: Report, upload: UploadedFile) -> Photo:
    """The same file sent again returns the stored photo."""
    if (upload.size or 0) > MOST_BYTES:
        raise Refusal("too_large", _("照片不能超过 %(most)s MB。") % {"most": MOST_BYTES // 2**20})
    content = upload.read()
    digest = hashlib.sha256(content).hexdigest()
    if report.author_id == user.pk and (stored := report.photos.filter(digest=digest).first()):
        return stored
    filing.require(user, report, access.ATTACH)
    jpeg = ContentFile(_as_jpeg(content), "photo.jpg")
    with transaction.atomic():
        Report.objects.select_for_update().get(pk=report.pk)  # SQLite has locked already
        if report.photos.exclude(digest=digest).count() >= MOST_PHOTOS:
            message = _("每份报告最多 %(most)s 张照片。") % {"most": MOST_PHOTOS}
            raise Refusal("too_many_photos", message)
        return report.photos.get_or_create(digest=digest, defaults={"file": jpeg})[0]


def remove(user: User, photo: Photo) -> None:
    filing.require(user, photo.report, access.AMEND)
    photo.delete()
    photo.file.delete(save=False)


def _as_jpeg(content: bytes) -> bytes:
    jpeg, size = BytesIO(), (LONGEST_SIDE, LONGEST_SIDE)
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail(size, reducing_gap=1)
            upright = ImageOps.exif_transpose(image).convert("RGBA")
        flat = Image.new("RGB", upright.size, "white")
        flat.paste(upright, mask=upright)
        flat.save(jpeg, "JPEG", quality=85)
    except Image.DecompressionBombError as error:
        raise Refusal("too_large", _("照片的像素过多，请缩小后再传。")) from error
    except Exception as error:  # Pillow's decoders raise many kinds on a damaged file
        raise Refusal("invalid_photo", _("照片须为完好的 JPEG、PNG 或 WebP 文件。")) from error
    return jpeg.getvalue()
