from django.urls import path

from assessment.ordering import api as endpoints
from assessment.ordering import pages as views

pages = [
    path("order/", views.OrderPage.as_view(), name="order"),
    path("estimates/", views.EstimatesPage.as_view(), name="estimates"),
    path("estimates/bias/", views.PoolingBiasPage.as_view(), name="pooling-bias"),
    path("estimates/curves/", views.CurvesPage.as_view(), name="order-curves"),
    path("estimates/combined/", views.CombinedRunsPage.as_view(), name="combined-runs"),
]
api = [
    path("order/", endpoints.OrderApi.as_view(), name="api-order"),
    path("order/budget/", endpoints.BudgetApi.as_view(), name="api-budget"),
    path("order/cut-off/", endpoints.CutOffApi.as_view(), name="api-cut-off"),
    path("order/fixed-model/", endpoints.FixedModelApi.as_view(), name="api-fixed-model"),
    path("estimates/", endpoints.EstimatesApi.as_view(), name="api-estimates"),
    path("estimates/bias/", endpoints.PoolingBiasApi.as_view(), name="api-pooling-bias"),
    path("estimates/curves/", endpoints.CurvesApi.as_view(), name="api-order-curves"),
    path("estimates/combined/", endpoints.CombinedRunsApi.as_view(), name="api-combined-runs"),
    path(
        "estimates/combined/<str:method>/",
        endpoints.CombinedRunFileApi.as_view(),
        name="api-combined-run-file",
    ),
]
