from django.db import migrations, models

import training.models.examples


class Migration(migrations.Migration):
    dependencies = [("training", "0001_initial")]

    operations = [
        migrations.RemoveField(model_name="upload", name="content"),
        migrations.AddField(
            model_name="upload",
            name="file",
            field=models.FileField(default="", upload_to=training.models.examples._import_name),
            preserve_default=False,
        ),
    ]
