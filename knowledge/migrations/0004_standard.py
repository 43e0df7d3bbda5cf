from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("knowledge", "0003_origins_and_needs"),
    ]

    operations = [
        migrations.CreateModel(
            name="Standard",
            fields=[],
            options={
                "verbose_name": "标准",
                "verbose_name_plural": "标准、判据与别名",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("knowledge.change",),
        ),
    ]
