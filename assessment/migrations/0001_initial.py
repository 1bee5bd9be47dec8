import assessment.ordering.models
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('annotator', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='AnswerClass',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slot', models.CharField(max_length=100)),
                ('number', models.PositiveIntegerField()),
                ('label', models.TextField()),
                ('compared', models.BooleanField(db_default=True, default=True)),
            ],
        ),
        migrations.CreateModel(
            name='Attempt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('state', models.CharField(choices=[('open', 'Open'), ('passed', 'Passed'), ('failed', 'Failed'), ('retry', 'Retry'), ('waived', 'Waived')], default='open', max_length=6)),
                ('right', models.PositiveIntegerField(null=True)),
                ('total', models.PositiveIntegerField(default=0)),
                ('ended', models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('case', models.CharField(max_length=100)),
                ('number', models.PositiveIntegerField()),
                ('outcome', models.TextField()),
                ('reason', models.TextField()),
                ('key', models.CharField(max_length=64)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Item',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=32)),
                ('slot', models.CharField(max_length=100)),
                ('filler', models.TextField()),
                ('docid', models.TextField()),
                ('filler_spans', models.TextField()),
                ('entity_spans', models.TextField()),
                ('justification_spans', models.TextField()),
                ('verdict', models.CharField(db_default='', default='', max_length=1)),
            ],
        ),
        migrations.CreateModel(
            name='Judgment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('purpose', models.CharField(choices=[('production', 'Production'), ('overlap', 'Overlap'), ('review', 'Review'), ('adjudication', 'Adjudication'), ('gold', 'Gold'), ('qualification', 'Qualification')], db_default='production', max_length=15)),
                ('verdict', models.CharField(max_length=1)),
                ('justification', models.CharField(db_default='', max_length=1)),
                ('other_columns', models.TextField(db_default='')),
                ('comment', models.TextField(db_default='')),
                ('flagged', models.BooleanField(db_default=False)),
                ('guideline_version', models.PositiveIntegerField(db_default=0)),
                ('seconds', models.FloatField(null=True)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('key', models.CharField(max_length=64, null=True)),
            ],
        ),
        migrations.CreateModel(
            name='LinkRun',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=255)),
                ('links', models.JSONField()),
                ('answers', models.PositiveIntegerField()),
                ('imported', models.DateTimeField(auto_now=True)),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Ordering',
            fields=[
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='ordering', serialize=False, to='annotator.campaign')),
                ('order', models.CharField(default='model', max_length=20)),
                ('sample_share', models.FloatField(null=True)),
                ('seed', models.PositiveIntegerField(default=assessment.ordering.models.new_seed)),
                ('trained_on', models.CharField(blank=True, max_length=100)),
                ('weights', models.JSONField(default=dict)),
                ('version', models.PositiveIntegerField(default=0)),
                ('ranked_version', models.PositiveIntegerField(default=0)),
                ('last_ticket', models.PositiveIntegerField(default=0)),
                ('written_ticket', models.PositiveIntegerField(default=0)),
                ('lowest_rank', models.BigIntegerField(default=0)),
                ('ranked_at', models.DateTimeField(null=True)),
                ('ranked_judged', models.PositiveIntegerField(default=0)),
                ('due_at_judgment', models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Placement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('settles', models.BooleanField(db_default=False)),
                ('on_gold', models.BooleanField(db_default=False)),
            ],
        ),
        migrations.CreateModel(
            name='Pool',
            fields=[
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='pool', serialize=False, to='annotator.campaign')),
                ('revision', models.BigIntegerField(default=0)),
                ('budget', models.PositiveIntegerField(null=True)),
                ('overlap_share', models.FloatField(default=0)),
                ('overlap_assessors', models.PositiveSmallIntegerField(default=2)),
                ('allows_unsure', models.BooleanField(default=False)),
                ('pass_mark', models.FloatField(null=True)),
                ('gold_share', models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Question',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('expected', models.CharField(max_length=1)),
                ('given', models.CharField(default='', max_length=1)),
            ],
        ),
        migrations.CreateModel(
            name='Reference',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('use', models.CharField(choices=[('test', 'Test'), ('gold', 'Gold')], max_length=4)),
            ],
        ),
        migrations.CreateModel(
            name='Release',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('note', models.TextField(blank=True)),
                ('created', models.DateTimeField()),
                ('revision', models.BigIntegerField()),
                ('checked', models.JSONField()),
                ('scores', models.JSONField()),
                ('entries', models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name='ReleaseFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('size', models.BigIntegerField()),
                ('sha256', models.CharField(max_length=64)),
                ('content', models.TextField()),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Response',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('line', models.PositiveIntegerField()),
                ('confidence', models.FloatField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Ruling',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('link', models.CharField(max_length=200)),
                ('entity_type', models.CharField(blank=True, max_length=3)),
                ('cluster', models.TextField(blank=True)),
                ('genre', models.TextField(blank=True)),
                ('web_search', models.BooleanField(default=False)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Run',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('team', models.CharField(max_length=200)),
                ('is_manual', models.BooleanField(default=False)),
                ('version', models.PositiveIntegerField(default=1)),
                ('withdrawn', models.BooleanField(default=False)),
                ('updated', models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name='Sample',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('share', models.FloatField()),
                ('slot', models.CharField(blank=True, max_length=100)),
                ('verdict', models.CharField(blank=True, max_length=1)),
                ('doubted', models.BooleanField(default=False)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Sampled',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('verdict', models.CharField(max_length=1)),
            ],
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lease_ends', models.DateTimeField(null=True)),
                ('done', models.BooleanField(db_default=False, default=False)),
                ('purpose', models.CharField(choices=[('production', 'Production'), ('overlap', 'Overlap'), ('review', 'Review'), ('adjudication', 'Adjudication'), ('gold', 'Gold'), ('qualification', 'Qualification')], db_default='production', max_length=15)),
                ('rank', models.FloatField(db_default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Skip',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
            ],
        ),
        migrations.CreateModel(
            name='StoredReport',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=30)),
                ('revision', models.BigIntegerField()),
                ('judged', models.PositiveIntegerField()),
                ('at', models.DateTimeField()),
                ('data', models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name='Subset',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name='Tag',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('case', models.CharField(max_length=100)),
                ('category', models.CharField(max_length=40)),
            ],
        ),
    ]
