from django.http import HttpResponse

from annotator.campaigns.views import CampaignPage, Menu
from assessment.releases import comparison, listings
from assessment.releases.actions import REPORT
from assessment.releases.api import Comparing, GapKind
from assessment.releases.contents import GAPS, source_of
from core.web.pages import Context

# The report carries its stylesheet inside it, and needs nothing else.
REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


class ReleasesPage(CampaignPage):
    template = "releases/list.html"
    menu = Menu("Results", 40, "Releases")

    def context(self) -> Context:
        return {
            "check": source_of(self.campaign).check(),
            "releases": listings.release_rows(self.campaign),
        }


class GapsPage(CampaignPage):
    template = "releases/gaps.html"

    def context(self, params: GapKind) -> Context:
        return {"gaps": source_of(self.campaign).gaps(params.kind, params.page), "kinds": GAPS}


class ReleasePage(CampaignPage):
    template = "releases/release.html"

    def context(self, release: int) -> Context:
        detail = listings.release_detail(self.campaign, release)
        return vars(detail) | {"check": detail.release.check}


class ReportPage(CampaignPage):
    def context(self, release: int) -> HttpResponse:
        report = listings.releases_of(self.campaign).get(pk=release).files.get(name=REPORT)
        return HttpResponse(report.content, headers={"Content-Security-Policy": REPORT_POLICY})


class ComparisonPage(CampaignPage):
    template = "releases/comparison.html"

    def context(self, params: Comparing) -> Context:
        pair = comparison.pair_of(self.campaign, params.before, params.after)
        compared = comparison.compare(*pair, params.change, params.page)
        changes = [(*change, compared.counts[change[0]]) for change in comparison.CHANGES.items()]
        return {"compared": compared, "changes": changes}
