from annotator.campaigns.views import ASSESSORS, Menu
from assessment.judging.pages import PoolPage
from assessment.qualification import listings
from core.charts import line_chart, share
from core.web.pages import Context


class QualificationPage(PoolPage):
    template = "qualification/people.html"
    menu = Menu("Assessment", 20, "Qualification")

    def context(self) -> Context:
        return {"test": listings.qualification_of(self.campaign)}


class GoldPage(PoolPage):
    template = "qualification/gold.html"

    def context(self) -> Context:
        gold = listings.gold_of(self.campaign)
        series = {
            one.name: [(listings.RECENT * place, step) for place, step in enumerate(one.steps, 1)]
            for one in gold.assessors
            if len(one.steps) > 1
        }
        chart = series and line_chart(
            "Agreement with gold over time",
            series,
            x_title="Gold items judged",
            y_title=f"Right, of the last {listings.RECENT}",
            y_format=share,
        )
        return {"gold": gold, "chart": chart, "recent": listings.RECENT}


class TestPage(PoolPage):
    template = "qualification/test.html"
    roles = ASSESSORS

    def context(self) -> Context:
        return {"result": listings.result_of(self.member)}
