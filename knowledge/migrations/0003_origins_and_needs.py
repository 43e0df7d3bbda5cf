from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("knowledge", "0002_editing"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="change",
            name="is_imported",
        ),
        migrations.AddField(
            model_name="change",
            name="needs_json",
            field=models.TextField(default="{}"),
        ),
        migrations.AddField(
            model_name="change",
            name="notes",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="change",
            name="origin",
            field=models.CharField(
                choices=[
                    ("hand", "手工修改"),
                    ("import", "从文件导入"),
                    ("meanwhile", "批准前暂作提问"),
                    ("withdrawal", "撤下标准"),
                    ("suggestion", "报告中的新词"),
                ],
                default="hand",
                max_length=20,
                verbose_name="起因",
            ),
        ),
    ]
