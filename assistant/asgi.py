import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "assistant.settings")
http = get_asgi_application()

from channels.routing import ProtocolTypeRouter  # noqa: E402

from assistant.web.consumer import sockets  # noqa: E402

application = ProtocolTypeRouter({"http": http, "websocket": sockets})
