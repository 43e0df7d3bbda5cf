from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog, set_language
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.authtoken.views import ObtainAuthToken
from rest_framework.routers import SimpleRouter

from assistant.operations import views as operations
from assistant.web.api import assessments, clauses, escalations, reports
from assistant.web.pages import assets, audits, site
from assistant.web.pages import escalations as escalation_pages
from assistant.web.pages import reports as report_pages
from assistant.web.pages.clauses import search_page

admin.autodiscover()

router = SimpleRouter()
router.register("reports", reports.Reports, "api-report")
router.register("escalations", escalations.Escalations, "api-escalation")

api_v1 = [
    path("assessments/", assessments.Assessments.as_view(), name="assessments"),
    path("assessments/<uuid:id>/", assessments.Assessment.as_view(), name="assessment"),
    path("conversations/<uuid:id>/drafts/", reports.Drafts.as_view(), name="drafts"),
    path("conversations/<uuid:id>/supervision/", escalations.Supervision.as_view()),
    *router.urls,
    path("escalations/<int:id>/answer/", escalations.Answer.as_view(), name="answer"),
    path("reports/<int:id>/photos/<int:photo>/", reports.ReportPhoto.as_view(), name="photo"),
    path("clauses/", clauses.Clauses.as_view(), name="api-clauses"),
    path("criteria/<str:id>/", assessments.Criterion.as_view(), name="criterion"),
    path("status/", assessments.SiteStatus.as_view(), name="site-status"),
    path("token/", ObtainAuthToken.as_view(authentication_classes=[]), name="token"),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(), name="api-docs"),
]

change_password = auth.PasswordChangeView.as_view(
    template_name="assistant/password.html", success_url="/"
)

urlpatterns = [
    path("", site.home, name="home"),
    path("chat/", site.new_chat, name="new-chat"),
    path("chat/<uuid:conversation>/", site.chat, name="chat"),
    path("history/", site.history, name="history"),
    path("reports/", report_pages.report_list, name="reports"),
    path("reports/<int:id>/", report_pages.report_page, name="report"),
    path("assets/<int:id>/", assets.asset_page, name="asset"),
    path("queue/", escalation_pages.queue, name="queue"),
    path("queue/<int:id>/", escalation_pages.escalation_page, name="escalation"),
    path("dashboard/", escalation_pages.dashboard, name="dashboard"),
    path("clauses/", search_page, name="clauses"),
    path("audits/", audits.audit_list, name="audits"),
    path("audits/<uuid:id>/", audits.audit_page, name="audit"),
    path("audits/<uuid:id>/result/", audits.audit_result, name="audit-result"),
    path("status/", site.status, name="status"),
    path("healthz", operations.alive),
    path("readyz", operations.ready),
    path("metrics", operations.metrics),
    path("", include("assistant.explorer.urls")),
    path("login/", auth.LoginView.as_view(template_name="assistant/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", change_password, name="password"),
    path("language/", set_language, name="set_language"),
    path("messages.js", JavaScriptCatalog.as_view(packages=["assistant"]), name="js-messages"),
    path("admin/", admin.site.urls),
    path("api/v1/", include(api_v1)),
]

handler400 = site.bad_request
handler403 = site.forbidden
handler404 = site.not_found
handler500 = site.server_error
