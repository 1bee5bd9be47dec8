import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('annotator', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='guideline',
            name='author',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='guideline',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='guidelines', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='invitation',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='invitations', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='invitation',
            name='inviter',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='kit',
            name='annotator',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='kits', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='kit',
            name='answer_from',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotator.kit'),
        ),
        migrations.AddField(
            model_name='kit',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='kits', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='fill',
            name='kit',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='fills', to='annotator.kit'),
        ),
        migrations.AddField(
            model_name='link',
            name='kit',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='links', to='annotator.kit'),
        ),
        migrations.AddField(
            model_name='member',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='members', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='member',
            name='user',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='memberships', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='noanswer',
            name='kit',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='no_answers', to='annotator.kit'),
        ),
        migrations.AddField(
            model_name='pastsearch',
            name='kit',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='searches', to='annotator.kit'),
        ),
        migrations.AddField(
            model_name='pick',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='picks', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='query',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='queries', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='pick',
            name='query',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotator.query'),
        ),
        migrations.AddField(
            model_name='link',
            name='query',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='links', to='annotator.query'),
        ),
        migrations.AddField(
            model_name='knownfiller',
            name='query',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='known_fillers', to='annotator.query'),
        ),
        migrations.AddField(
            model_name='kit',
            name='query',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='kits', to='annotator.query'),
        ),
        migrations.AddField(
            model_name='receipt',
            name='kit',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='annotator.kit'),
        ),
        migrations.AddField(
            model_name='rejectedname',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='slotfields',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='taggedname',
            name='census',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='names', to='annotator.census'),
        ),
        migrations.AddField(
            model_name='visit',
            name='kit',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='visits', to='annotator.kit'),
        ),
        migrations.AddConstraint(
            model_name='guideline',
            constraint=models.UniqueConstraint(fields=('campaign', 'slot', 'version'), name='one_guideline_per_version'),
        ),
        migrations.AddConstraint(
            model_name='fill',
            constraint=models.UniqueConstraint(fields=('kit', 'key'), name='one_fill_per_key'),
        ),
        migrations.AddConstraint(
            model_name='fill',
            constraint=models.UniqueConstraint(condition=models.Q(('removed', False)), fields=('kit', 'slot', 'folded'), name='no_fill_twice'),
        ),
        migrations.AddConstraint(
            model_name='fill',
            constraint=models.UniqueConstraint(condition=models.Q(('removed', False), ('single', True)), fields=('kit', 'slot'), name='one_fill_in_a_single_slot'),
        ),
        migrations.AddConstraint(
            model_name='fill',
            constraint=models.CheckConstraint(condition=models.Q(('start__lte', models.F('end'))), name='fill_span_in_order'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.UniqueConstraint(fields=('user', 'campaign'), name='one_membership'),
        ),
        migrations.AddConstraint(
            model_name='noanswer',
            constraint=models.UniqueConstraint(fields=('kit', 'slot'), name='one_no_answer'),
        ),
        migrations.AddConstraint(
            model_name='query',
            constraint=models.UniqueConstraint(fields=('campaign', 'code'), name='one_query_code'),
        ),
        migrations.AddIndex(
            model_name='pick',
            index=models.Index(fields=['campaign', 'name'], name='picks_by_name'),
        ),
        migrations.AddConstraint(
            model_name='pick',
            constraint=models.UniqueConstraint(fields=('campaign', 'docid', 'start', 'end'), name='one_pick'),
        ),
        migrations.AddConstraint(
            model_name='pick',
            constraint=models.CheckConstraint(condition=models.Q(('kept', True), ('query', None), _connector='OR'), name='query_is_kept'),
        ),
        migrations.AddConstraint(
            model_name='link',
            constraint=models.UniqueConstraint(condition=models.Q(('current', True)), fields=('kit', 'query'), name='one_current_link'),
        ),
        migrations.AddConstraint(
            model_name='link',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('link', 'NIL'), models.Q(('cluster', ''), _negated=True)), models.Q(models.Q(('link', 'NIL'), _negated=True), ('cluster', '')), _connector='OR'), name='only_nil_has_a_cluster'),
        ),
        migrations.AddConstraint(
            model_name='kit',
            constraint=models.UniqueConstraint(fields=('query', 'annotator'), name='one_kit_each'),
        ),
        migrations.AddConstraint(
            model_name='kit',
            constraint=models.UniqueConstraint(condition=models.Q(('state', 'running')), fields=('annotator',), name='one_running_kit'),
        ),
        migrations.AddConstraint(
            model_name='kit',
            constraint=models.CheckConstraint(condition=models.Q(('used_seconds__lte', models.F('budget_seconds'))), name='kit_within_budget'),
        ),
        migrations.AddConstraint(
            model_name='receipt',
            constraint=models.UniqueConstraint(fields=('kit', 'key'), name='one_write_per_key'),
        ),
        migrations.AddConstraint(
            model_name='rejectedname',
            constraint=models.UniqueConstraint(fields=('campaign', 'text'), name='rejected_once'),
        ),
        migrations.AddConstraint(
            model_name='slotfields',
            constraint=models.UniqueConstraint(fields=('campaign', 'slot'), name='one_field_list'),
        ),
        migrations.AddIndex(
            model_name='taggedname',
            index=models.Index(fields=['census', '-documents', 'text'], name='commonest_names'),
        ),
        migrations.AddConstraint(
            model_name='taggedname',
            constraint=models.UniqueConstraint(fields=('census', 'text'), name='one_row_per_name'),
        ),
        migrations.AddConstraint(
            model_name='visit',
            constraint=models.UniqueConstraint(fields=('kit', 'docid'), name='one_visit'),
        ),
    ]
