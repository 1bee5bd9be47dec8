import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('annotator', '0002_initial'),
        ('assessment', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='answerclass',
            name='named_by',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='answerclass',
            name='query',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotator.query'),
        ),
        migrations.AddField(
            model_name='attempt',
            name='assessor',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='attempt',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='decision',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='decisions', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='decision',
            name='decider',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='item',
            name='answer_class',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='items', to='assessment.answerclass'),
        ),
        migrations.AddField(
            model_name='item',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='items', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='item',
            name='query',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='items', to='annotator.query'),
        ),
        migrations.AddField(
            model_name='judgment',
            name='assessor',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='judgment',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='judgments', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='judgment',
            name='item',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='judgments', to='assessment.item'),
        ),
        migrations.AddField(
            model_name='judgment',
            name='replaces',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='replacement', to='assessment.judgment'),
        ),
        migrations.AddField(
            model_name='item',
            name='standing',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='assessment.judgment'),
        ),
        migrations.AddField(
            model_name='linkrun',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='link_runs', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='placement',
            name='answer_class',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='assessment.answerclass'),
        ),
        migrations.AddField(
            model_name='placement',
            name='assessor',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='placement',
            name='item',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='placements', to='assessment.item'),
        ),
        migrations.AddField(
            model_name='question',
            name='attempt',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='questions', to='assessment.attempt'),
        ),
        migrations.AddField(
            model_name='question',
            name='item',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='assessment.item'),
        ),
        migrations.AddField(
            model_name='reference',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='reference',
            name='item',
            field=models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='reference', to='assessment.item'),
        ),
        migrations.AddField(
            model_name='release',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='releases', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='release',
            name='creator',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='releasefile',
            name='release',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='files', to='assessment.release'),
        ),
        migrations.AddField(
            model_name='response',
            name='item',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='responses', to='assessment.item'),
        ),
        migrations.AddField(
            model_name='ruling',
            name='query',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='rulings', to='annotator.query'),
        ),
        migrations.AddField(
            model_name='ruling',
            name='same_as',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotator.query'),
        ),
        migrations.AddField(
            model_name='run',
            name='annotator',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='run',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='runs', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='response',
            name='run',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='responses', to='assessment.run'),
        ),
        migrations.AddField(
            model_name='sample',
            name='assessor',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='sample',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='samples', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='sampled',
            name='item',
            field=models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='sampled', to='assessment.item'),
        ),
        migrations.AddField(
            model_name='sampled',
            name='sample',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='drawn', to='assessment.sample'),
        ),
        migrations.AddField(
            model_name='seat',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='seats', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='seat',
            name='holder',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='seat',
            name='item',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='seats', to='assessment.item'),
        ),
        migrations.AddField(
            model_name='skip',
            name='assessor',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='skip',
            name='item',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='assessment.item'),
        ),
        migrations.AddField(
            model_name='storedreport',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='subset',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='subsets', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='subset',
            name='queries',
            field=models.ManyToManyField(related_name='+', to='annotator.query'),
        ),
        migrations.AddField(
            model_name='tag',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='tags', to='annotator.campaign'),
        ),
        migrations.AddField(
            model_name='tag',
            name='person',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddConstraint(
            model_name='answerclass',
            constraint=models.UniqueConstraint(fields=('query', 'slot', 'number'), name='one_class_number'),
        ),
        migrations.AddIndex(
            model_name='attempt',
            index=models.Index(fields=['campaign', 'assessor'], name='attempts_of_a_person'),
        ),
        migrations.AddConstraint(
            model_name='attempt',
            constraint=models.UniqueConstraint(condition=models.Q(('state', 'open')), fields=('campaign', 'assessor'), name='one_open_attempt'),
        ),
        migrations.AddConstraint(
            model_name='decision',
            constraint=models.UniqueConstraint(fields=('campaign', 'case', 'number'), name='one_next_decision'),
        ),
        migrations.AddIndex(
            model_name='judgment',
            index=models.Index(condition=models.Q(('flagged', True)), fields=['campaign'], name='flags'),
        ),
        migrations.AddConstraint(
            model_name='judgment',
            constraint=models.UniqueConstraint(condition=models.Q(('key__isnull', False)), fields=('assessor', 'key'), name='one_judgment_a_key'),
        ),
        migrations.AddConstraint(
            model_name='judgment',
            constraint=models.UniqueConstraint(condition=models.Q(('replaces', None)), fields=('item', 'assessor', 'purpose'), name='one_line_of_judgments'),
        ),
        migrations.AddConstraint(
            model_name='judgment',
            constraint=models.CheckConstraint(condition=models.Q(('verdict__in', ['C', 'X', 'R', 'W', 'I', 'U', ''])), name='known_verdict'),
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(fields=['query', 'slot'], name='items_of_a_slot'),
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(fields=['campaign', 'verdict'], name='items_by_verdict'),
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(condition=models.Q(('verdict', ''), _negated=True), fields=['campaign'], name='judged_items'),
        ),
        migrations.AddConstraint(
            model_name='item',
            constraint=models.UniqueConstraint(fields=('campaign', 'digest'), name='one_item'),
        ),
        migrations.AddConstraint(
            model_name='linkrun',
            constraint=models.UniqueConstraint(fields=('campaign', 'name'), name='one_link_run'),
        ),
        migrations.AddConstraint(
            model_name='release',
            constraint=models.UniqueConstraint(fields=('campaign', 'name'), name='one_release_name'),
        ),
        migrations.AddConstraint(
            model_name='run',
            constraint=models.UniqueConstraint(fields=('campaign', 'name'), name='one_run_name'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(condition=models.Q(('done', False)), fields=['campaign', 'rank', 'id'], name='the_queue'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(condition=models.Q(('done', False), ('holder__isnull', False)), fields=['holder', 'campaign'], name='held_seats'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('item', 'holder', 'purpose'), name='one_seat_a_person'),
        ),
        migrations.AddConstraint(
            model_name='skip',
            constraint=models.UniqueConstraint(fields=('assessor', 'item'), name='one_skip'),
        ),
        migrations.AddConstraint(
            model_name='storedreport',
            constraint=models.UniqueConstraint(fields=('campaign', 'kind'), name='one_report_of_a_kind'),
        ),
        migrations.AddConstraint(
            model_name='subset',
            constraint=models.UniqueConstraint(fields=('campaign', 'name'), name='one_subset_name'),
        ),
        migrations.AddConstraint(
            model_name='tag',
            constraint=models.UniqueConstraint(fields=('campaign', 'case'), name='one_tag_a_case'),
        ),
    ]
