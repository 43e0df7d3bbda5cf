"""Schemathesis on every operation of the API, in this process."""

import os
from collections import defaultdict
from contextlib import suppress

import schemathesis
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from rest_framework.authtoken.models import Token
from schemathesis import GenerationMode

from assistant.models import Escalation, Message
from tests.assistant.filing import REPORTS, file_report, picture, talk

EXAMPLES = 20 if os.environ.get("TEST_THOROUGHLY") else 3  # of each operation, valid and invalid


def test_no_request_is_a_server_error(as_user, member):
    user = member("chief", "supervisor", is_staff=True)
    client = as_user(user)
    talk(client, "1号主变油箱喷油")
    report = file_report(client)["id"]
    photo = client.post(f"{REPORTS}{report}/photos/", {"photo": SimpleUploadedFile("a", picture())})
    message = Message.objects.get()
    # Generated ids name nothing, and a 404 would hide what lies behind it.
    real = {
        "assessments": message.pk,
        "conversations": message.conversation_id,
        "criteria": "D0691",
        "escalations": Escalation.objects.earliest("pk").pk,
        "reports": report,
    }
    headers = {"Authorization": f"Token {Token.objects.create(user=user)}"}
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    failures, answered = {}, defaultdict(set)

    @settings(
        derandomize=True,
        deadline=None,
        database=None,
        max_examples=EXAMPLES,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(data=st.data(), is_real=st.sampled_from([True, True, False]))
    def try_out(cases, data, is_real):
        case = data.draw(cases)
        known = {"id": real.get(case.path.split("/")[3]), "photo": photo.json()["id"]}
        for name in (case.path_parameters or {}) if is_real else ():
            case.path_parameters[name] = str(known.get(name) or case.path_parameters[name])
        response = case.call(headers=headers)
        answered[case.operation.label].add(response.status_code)
        if response.status_code >= 500:
            failures[case.operation.label] = case.path_parameters, case.query, case.body

    operations = [result.ok() for result in schema.get_all_operations()]
    for operation in operations:
        for mode in GenerationMode:
            with suppress(Unsatisfiable):  # nothing is invalid where there is no input
                try_out(operation.as_strategy(generation_mode=mode))
    assert failures == {}
    assert set(answered) == {operation.label for operation in operations}
    assert sum(min(statuses) < 300 for statuses in answered.values()) > len(operations) / 4
