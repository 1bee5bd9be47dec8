import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('search', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Fill',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64)),
                ('version', models.PositiveIntegerField(default=1)),
                ('removed', models.BooleanField(default=False)),
                ('slot', models.CharField(max_length=100)),
                ('single', models.BooleanField(default=False)),
                ('filler', models.CharField(max_length=200)),
                ('folded', models.TextField()),
                ('docid', models.CharField(max_length=200)),
                ('start', models.PositiveIntegerField()),
                ('end', models.PositiveIntegerField()),
                ('source_text', models.TextField()),
                ('date_spans', models.JSONField(default=list)),
                ('justification', models.JSONField(default=list)),
                ('mentions', models.JSONField(default=list)),
                ('quotes', models.JSONField(default=list)),
                ('guideline_version', models.PositiveIntegerField(default=0)),
                ('found_at_seconds', models.FloatField(default=0)),
                ('from_help', models.BooleanField(default=False)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Guideline',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slot', models.CharField(max_length=100)),
                ('version', models.PositiveIntegerField()),
                ('text', models.TextField()),
                ('examples', models.JSONField(default=list)),
                ('counterexamples', models.JSONField(default=list)),
                ('cues', models.JSONField(default=list)),
                ('note', models.TextField(blank=True)),
                ('created', models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('name', models.CharField(blank=True, max_length=150)),
                ('email', models.CharField(blank=True, max_length=254)),
                ('site', models.CharField(blank=True, max_length=100)),
                ('roles', models.JSONField()),
                ('expires', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Kit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('practice', models.BooleanField(default=False)),
                ('state', models.CharField(choices=[('new', 'Not started'), ('running', 'Running'), ('paused', 'Paused'), ('finished', 'Finished')], default='new', max_length=10)),
                ('ending', models.CharField(blank=True, choices=[('by_hand', 'Finished'), ('time', 'Time ran out'), ('reassigned', 'Handed on')], max_length=10)),
                ('budget_seconds', models.PositiveIntegerField()),
                ('used_seconds', models.FloatField(default=0)),
                ('beat', models.DateTimeField(null=True)),
                ('assigned', models.DateTimeField(auto_now_add=True)),
                ('started', models.DateTimeField(null=True)),
                ('finished', models.DateTimeField(null=True)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='KnownFiller',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slot', models.CharField(max_length=100)),
                ('text', models.TextField()),
                ('source', models.CharField(choices=[('kb', 'Kb'), ('coordinator', 'Coordinator')], max_length=20)),
            ],
        ),
        migrations.CreateModel(
            name='Link',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('link', models.CharField(blank=True, max_length=200)),
                ('cluster', models.CharField(blank=True, max_length=64)),
                ('entity_type', models.CharField(blank=True, max_length=3)),
                ('web_search', models.BooleanField(default=False)),
                ('key', models.CharField(max_length=64)),
                ('current', models.BooleanField(default=True)),
                ('at', models.DateTimeField()),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('site', models.CharField(blank=True, max_length=100)),
                ('is_annotator', models.BooleanField(default=False)),
                ('is_assessor', models.BooleanField(default=False)),
                ('is_coordinator', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='NoAnswer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slot', models.CharField(max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name='PastSearch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('query', models.TextField()),
                ('exact', models.BooleanField(default=False)),
                ('filters', models.JSONField(default=dict)),
                ('total', models.PositiveIntegerField()),
                ('from_help', models.BooleanField(default=False)),
                ('at_seconds', models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name='Pick',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('docid', models.CharField(max_length=200)),
                ('start', models.PositiveIntegerField()),
                ('end', models.PositiveIntegerField()),
                ('before', models.TextField(blank=True)),
                ('after', models.TextField(blank=True)),
                ('genre', models.CharField(blank=True, max_length=50)),
                ('entity_type', models.CharField(blank=True, max_length=3)),
                ('node_id', models.TextField(blank=True)),
                ('kept', models.BooleanField(default=True)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Query',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(max_length=100)),
                ('name', models.TextField()),
                ('entity_type', models.CharField(blank=True, max_length=3)),
                ('docid', models.TextField()),
                ('start', models.PositiveIntegerField(null=True)),
                ('end', models.PositiveIntegerField(null=True)),
                ('node_id', models.TextField(blank=True)),
                ('ignore', models.JSONField(default=list)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name='RejectedName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(max_length=200)),
                ('reason', models.CharField(blank=True, max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name='SlotFields',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slot', models.CharField(max_length=100)),
                ('fields', models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name='TaggedName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(max_length=200)),
                ('entity_type', models.CharField(blank=True, max_length=3)),
                ('documents', models.PositiveIntegerField()),
                ('kb_matches', models.PositiveIntegerField()),
                ('likely_facts', models.TextField(blank=True)),
                ('likely_fills', models.PositiveSmallIntegerField()),
                ('is_acronym', models.BooleanField()),
                ('expansion', models.TextField(blank=True)),
                ('variant_of', models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name='Visit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('docid', models.CharField(max_length=200)),
                ('at_seconds', models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, unique=True)),
                ('task', models.CharField(choices=[('slot_filling', 'Slot filling'), ('linking', 'Entity linking')], default='slot_filling', max_length=20)),
                ('year', models.PositiveSmallIntegerField()),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('kit_seconds', models.PositiveIntegerField(default=7200)),
                ('offers_help', models.BooleanField(default=True)),
                ('hides_wiki_text', models.BooleanField(default=False)),
                ('annotators_assess_own', models.BooleanField(default=False)),
                ('own_slots', models.JSONField(default=list)),
                ('guideline_versions', models.JSONField(default=dict)),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='search.corpus')),
                ('kb', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='search.knowledgebase')),
            ],
        ),
        migrations.CreateModel(
            name='Census',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('tagger', models.TextField()),
                ('documents', models.PositiveIntegerField()),
                ('kb_entries', models.PositiveIntegerField()),
                ('complete', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotator.campaign')),
            ],
        ),
    ]
