"""The dashboard with a stand-in for Airflow's logins and scheduler. The lake is real."""

from dataclasses import dataclass, field

from fastapi import FastAPI

from mapslake.lake import open_lake
from mapslake.pipeline.report import Request
from mapslake.pipeline.run import run_dataset
from mapslake.registry.load import Registry
from mapslake.settings import Settings
from mapslake.web.dashboard.app import create_app


@dataclass
class Guest:
    """`steward` may change things, and `viewer` only look. A run happens at once."""

    name: str
    settings: Settings
    runs: dict = field(default_factory=dict)

    def may_view(self):
        return self.name in ("steward", "viewer")

    def may_change(self, dag_id):
        return self.name == "steward"

    def start_run(self, dag_id, form):
        spec = Registry(self.settings).get_runnable(dag_id)
        with open_lake(self.settings) as lake:
            run_dataset(lake, spec, Request(is_offline=form.get("offline", False)))

    def list_last_runs(self):
        return self.runs


def mount_dashboard(settings):
    """Return an app with the dashboard at /mapslake, which takes the cookie `user` as a login."""

    async def identify(request):
        name = request.cookies.get("user")
        return Guest(name, settings, app.state.runs) if name else None

    app = FastAPI(openapi_url=None)
    app.state.runs = {}
    app.mount("/mapslake", create_app(settings, identify))
    return app
