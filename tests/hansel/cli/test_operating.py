"""An operator's first day, as docs/operations.md tells it."""

import json
from functools import partial

from standardwebhooks import Webhook

from tests.fixtures.services import sample_run
from tests.fixtures.stack import eventually


def test_from_keys_to_an_erased_run(start_stack, hansel_command, receiver, tmp_path):
    stack = start_stack(copies={"replayer": 0}, HANSEL_REPLAY_ALLOW=receiver.address)
    (tmp_path / "wrong.json").write_text(json.dumps(sample_run(answer="A day ticket costs $23.")))
    (tmp_path / "notes.txt").write_text("not a log")

    def as_key(key, *arguments, exit_code=0):
        done = hansel_command(*arguments, HANSEL_URL=stack.url, HANSEL_API_KEY=key)
        assert done.returncode == exit_code, done.stderr
        return done.stdout.strip() or done.stderr

    admin = partial(as_key, as_key(stack.key, "projects", "create", "housing"))
    sender = partial(as_key, admin("keys", "create", "nightly agents", "--role", "ingest"))
    secret = admin("webhooks", "add", receiver.url)

    sender("submit", tmp_path)
    run_id = Webhook(secret).verify(*eventually(lambda: receiver.posts)[0])["data"]["run"]["id"]

    assert "notes.txt" in admin("failures", "list")
    assert "Queued again: 1" in admin("failures", "retry", "--all")
    admin("hold", run_id)
    assert "on hold" in admin("erase", run_id, exit_code=2)
    admin("hold", run_id, "--release")
    admin("erase", run_id)
    assert "No run" in admin("erase", run_id, exit_code=2)

    newest_key = json.loads(admin("keys", "list", "--json").splitlines()[0])
    admin("keys", "revoke", newest_key["id"])
    assert "revoked" in sender("submit", tmp_path, exit_code=2)
