import django.db.models.deletion
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Corpus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, unique=True)),
                ('index_key', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name='KnowledgeBase',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, unique=True)),
                ('index_key', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name='Document',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('docid', models.CharField(max_length=200)),
                ('genre', models.CharField(blank=True, default='', max_length=50)),
                ('date', models.DateField(blank=True, null=True)),
                ('title', models.TextField(blank=True, default='')),
                ('raw', models.TextField()),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='documents', to='search.corpus')),
            ],
            options={
                'indexes': [models.Index(fields=['corpus', 'genre'], name='documents_by_genre')],
                'constraints': [models.UniqueConstraint(fields=('corpus', 'docid'), name='one_document_per_id')],
            },
        ),
        migrations.CreateModel(
            name='Entity',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('node_id', models.CharField(max_length=200)),
                ('name', models.TextField()),
                ('entity_type', models.CharField(max_length=3)),
                ('infobox', models.TextField(blank=True)),
                ('aliases_json', models.TextField(default='[]')),
                ('facts_json', models.TextField(default='[]')),
                ('wiki_text', models.TextField(blank=True)),
                ('kb', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entities', to='search.knowledgebase')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('kb', 'node_id'), name='one_entity_per_id')],
            },
        ),
    ]
