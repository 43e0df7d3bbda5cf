from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog, set_language
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.authtoken.views import ObtainAuthToken

from assistant.web import api, pages

api_v1 = [
    path("assessments/", api.Assessments.as_view(), name="assessments"),
    path("assessments/<uuid:id>/", api.Assessment.as_view(), name="assessment"),
    path("criteria/<str:id>/", api.Criterion.as_view(), name="criterion"),
    path("status/", api.SiteStatus.as_view(), name="site-status"),
    path("token/", ObtainAuthToken.as_view(authentication_classes=[]), name="token"),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(), name="api-docs"),
]

change_password = auth.PasswordChangeView.as_view(
    template_name="assistant/password.html", success_url="/"
)

urlpatterns = [
    path("", pages.home, name="home"),
    path("chat/", pages.new_chat, name="new-chat"),
    path("chat/<uuid:conversation>/", pages.chat, name="chat"),
    path("history/", pages.history, name="history"),
    path("status/", pages.status, name="status"),
    path("login/", auth.LoginView.as_view(template_name="assistant/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", change_password, name="password"),
    path("language/", set_language, name="set_language"),
    path("messages.js", JavaScriptCatalog.as_view(packages=["assistant"]), name="js-messages"),
    path("admin/", admin.site.urls),
    path("api/v1/", include(api_v1)),
]

handler404 = pages.not_found
handler500 = pages.server_error
