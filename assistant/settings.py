"""Settings come from the environment; docs/configuration.md lists the variables."""

import re
from datetime import timedelta
from pathlib import Path

import environ
from django.utils.translation import gettext_lazy as _

from assistant.home import open_home, secret_key
from assistant.operations import services
from assistant.security import https

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent

XUNJIAN_HOME = open_home(env.str("XUNJIAN_HOME", "") or "~/.xunjian")
XUNJIAN_ENCODER = [name.strip() for name in env.list("XUNJIAN_ENCODER", default=[])]
XUNJIAN_HANLP = env.str("XUNJIAN_HANLP", "")
XUNJIAN_URL = env.str("XUNJIAN_URL", "").rstrip("/")
XUNJIAN_WEBHOOK_URL = env.str("XUNJIAN_WEBHOOK_URL", "")
XUNJIAN_WEBHOOK_SECRET = env.str("XUNJIAN_WEBHOOK_SECRET", "")
if XUNJIAN_WEBHOOK_URL and not XUNJIAN_WEBHOOK_SECRET:
    raise SystemExit("XUNJIAN_WEBHOOK_URL needs XUNJIAN_WEBHOOK_SECRET, which signs each call.")
XUNJIAN_SENDS_EMAIL = bool(env.str("EMAIL_URL", ""))
if XUNJIAN_SENDS_EMAIL:
    vars().update(env.email_url())
DEFAULT_FROM_EMAIL = env.str("XUNJIAN_EMAIL_FROM", "xunjian@localhost")
EMAIL_TIMEOUT = 10
XUNJIAN_COMMAND_RUNNER = "assistant.tasks.start_command"  # how the lower layers hand work away
XUNJIAN_METRICS_TOKEN = env.str("XUNJIAN_METRICS_TOKEN", "")
REDIS_URL = env.str("REDIS_URL", "")
NEO4J_URL = env.str("NEO4J_URL", "")
if NEO4J_URL and not re.fullmatch(
    r"(bolt|neo4j)(\+s|\+ssc)?://([^/?#\[\]]*@)?([\w.-]+|\[[\w:]+\])(:\d{1,5})?(/[\w.-]*)?",
    NEO4J_URL,
):
    raise SystemExit("NEO4J_URL must be like bolt://user:password@host:7687, with %2F for a /.")

XUNJIAN_SECRET_KEY = env.str("XUNJIAN_SECRET_KEY", "")
SECRET_KEY = XUNJIAN_SECRET_KEY or secret_key(XUNJIAN_HOME)
DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost", *env.list("XUNJIAN_HOSTS", default=[])]
ALLOWED_HOSTS += https.hosts_of(XUNJIAN_URL)
vars().update(https.settings_for(XUNJIAN_URL))
XUNJIAN_MESSAGES_A_MINUTE = env.int("XUNJIAN_MESSAGES_A_MINUTE", 60_000)
XUNJIAN_UPLOADS_A_MINUTE = env.int("XUNJIAN_UPLOADS_A_MINUTE", 300)
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
        "img-src": ["'self'", "data:", "blob:"],
        **{name: ["'self'"] for name in ("script-src", "style-src", "font-src", "connect-src")},
        "form-action": ["'self'"],
    }
}

INSTALLED_APPS = [
    "assistant",
    "assistant.explorer",
    "assistant.standards",
    "assistant.operations",
    "training",
    "knowledge",
    "knowledge.assets",
    "knowledge.graph",
    "knowledge.clauses",
    "knowledge.extraction",
    "unfold",
    "django.contrib.admin.apps.SimpleAdminConfig",  # urls.py loads its screens; commands need none
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "assistant.security.policy.Policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "assistant.security.bodies.Limits",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "assistant.web.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

DATABASES = {
    "default": services.database(
        env.str("DATABASE_URL", ""), XUNJIAN_HOME, env.int("XUNJIAN_CONNECTIONS", 12)
    )
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS = {"default": {"BACKEND": "assistant.conversations.layer.LocalLayer"}}

CELERY_BROKER_URL = REDIS_URL
CELERY_TASK_DEFAULT_QUEUE = "assess"
CELERY_TASK_ROUTES = {name: {"queue": "train"} for name in ("train_risk_models", "run_command")}
CELERY_TASK_ACKS_LATE = True  # every task is safe to run twice
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_POOL = "threads"  # CUDA does not survive a fork
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker outlasts any outage of Redis
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "assistant.people.roles.AdminBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # a whole station may share one address
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "assistant.web.pages.site.locked_out"
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "assistant.web.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Xunjian API",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/static/assistant/icon.svg",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None},
}
UNFOLD = {
    "SITE_TITLE": _("巡检"),
    "SITE_HEADER": _("巡检"),
    "SITE_ICON": "/static/assistant/icon.svg",
    "SHOW_LANGUAGES": True,
    "SCRIPTS": ["/static/assistant/admin/keyboard.js", "/static/assistant/admin/files.js"],
    "STYLES": ["/static/assistant/admin/admin.css"],
    "SIDEBAR": {"navigation": "assistant.admin.navigation.groups"},
    # Shades of the site's green, each with its lightness and chroma.
    "COLORS": {
        "primary": {
            shade: f"oklch({tone} 179)"
            for shade, tone in {
                "50": "98% .013",
                "100": "95% .035",
                "200": "90% .06",
                "300": "84% .09",
                "400": "76% .11",
                "500": "66% .11",
                "600": "48% .085",
                "700": "42% .075",
                "800": "37% .065",
                "900": "32% .055",
                "950": "24% .04",
            }.items()
        }
    },
    "SITE_DROPDOWN": [
        {"icon": "chat", "title": _("对话"), "link": "/"},
        {"icon": "home", "title": _("管理后台"), "link": "/admin/"},
        {"icon": "inbox", "title": _("待办"), "link": "/queue/"},
        {"icon": "bar_chart", "title": _("统计"), "link": "/dashboard/"},
    ],
    "SITE_FAVICONS": [{"rel": "icon", "href": "/static/assistant/icon.svg"}],
}

XUNJIAN_STORAGE = env.str("XUNJIAN_STORAGE", "") or str(XUNJIAN_HOME / "files")
MEDIA_ROOT = Path(XUNJIAN_STORAGE).expanduser()  # it has no URL: views check who asks
STORAGES = {
    "default": services.storage(XUNJIAN_STORAGE),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
FILE_UPLOAD_PERMISSIONS = 0o600

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True  # no collectstatic step
SERVESTATIC_AUTOREFRESH = False

# Messages are written in Chinese. Another default would be used wherever Chinese has no catalogue.
LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [
    PACKAGE / "locale",
    *sorted(PACKAGE.glob("*/locale")),
    *sorted(PACKAGE.parent.glob("knowledge/*/locale")),
]
FORMAT_MODULE_PATH = "assistant.locale"
TIME_ZONE = "Asia/Shanghai"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"guarded": {"class": "assistant.security.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "guarded"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"axes": {"level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
