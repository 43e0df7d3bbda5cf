import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address_json", models.TextField()),
                ("section", models.CharField(max_length=40)),
                ("standard", models.CharField(blank=True, max_length=100, verbose_name="标准")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "待批准"),
                            ("approved", "待发布"),
                            ("published", "已发布"),
                            ("rejected", "未采用"),
                        ],
                        max_length=20,
                        verbose_name="状态",
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("hand", "手工修改"),
                            ("import", "从文件导入"),
                            ("meanwhile", "批准前暂作提问"),
                            ("withdrawal", "撤下"),
                            ("suggestion", "报告中的新词"),
                        ],
                        default="hand",
                        max_length=20,
                        verbose_name="起因",
                    ),
                ),
                ("notes", models.JSONField(default=list)),
                ("flags", models.JSONField(default=list)),
                ("source", models.TextField(blank=True, verbose_name="来源")),
                ("author", models.CharField(blank=True, max_length=150, verbose_name="提出人")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="时间")),
                ("reviewer", models.CharField(blank=True, max_length=150, verbose_name="审批人")),
                ("reviewed_at", models.DateTimeField(null=True)),
                ("before_json", models.TextField()),
                ("after_json", models.TextField()),
                ("needs_json", models.TextField(default="{}")),
            ],
            options={
                "verbose_name": "修改记录",
                "verbose_name_plural": "修改记录",
            },
        ),
        migrations.CreateModel(
            name="KnowledgeVersion",
            fields=[
                ("number", models.PositiveIntegerField(primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="知识版本")),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("installed", "初始知识包"),
                            ("upgraded", "产品升级"),
                            ("held_back", "产品升级，与本站的修改冲突而未采用"),
                            ("published", "发布草稿"),
                            ("put_back", "恢复旧版本"),
                        ],
                        max_length=20,
                        verbose_name="起因",
                    ),
                ),
                ("note", models.TextField(blank=True, verbose_name="发布说明")),
                ("author", models.CharField(blank=True, max_length=150, verbose_name="发布人")),
                ("loaded_at", models.DateTimeField(auto_now_add=True, verbose_name="生效时间")),
                ("removed", models.TextField(blank=True)),
                ("content", models.TextField()),
            ],
            options={
                "verbose_name": "知识版本",
                "verbose_name_plural": "知识版本",
                "ordering": ("-number",),
            },
        ),
        migrations.CreateModel(
            name="Starter",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("content", models.TextField()),
            ],
        ),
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
        migrations.AddField(
            model_name="change",
            name="version",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="changes",
                to="knowledge.knowledgeversion",
            ),
        ),
        migrations.AddField(
            model_name="knowledgeversion",
            name="starter",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, to="knowledge.starter"
            ),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["status", "standard"], name="knowledge_c_status_e25526_idx"),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["section"], name="knowledge_c_section_00f59a_idx"),
        ),
    ]
