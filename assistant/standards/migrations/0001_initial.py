import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Preview",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("draft", models.CharField(max_length=16)),
                ("is_thorough", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "等待开始"),
                            ("sorting", "正在挑出可能受影响的回答"),
                            ("replaying", "正在重新评估"),
                            ("done", "已完成"),
                            ("failed", "没有完成，请重试"),
                        ],
                        default="queued",
                        max_length=20,
                    ),
                ),
                ("answers", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Shift",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "way",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (1, "等级降低或不再适用"),
                            (2, "新近有了判据"),
                            (3, "等级提高"),
                            (4, "依据或提问改变"),
                        ]
                    ),
                ),
                ("assessment", models.UUIDField()),
                ("times", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("before", models.JSONField()),
                ("after", models.JSONField()),
                (
                    "preview",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shifts",
                        to="standards.preview",
                    ),
                ),
            ],
            options={
                "ordering": ("way", "id"),
            },
        ),
    ]
