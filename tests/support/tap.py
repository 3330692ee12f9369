# SPDX-License-Identifier: GPL-3.0-or-later
"""Reports pytest's results in the Test Anything Protocol."""


class TapReporter:
    def __init__(self):
        self.count = 0

    def write(self, report):
        self.count += 1
        name = report.nodeid.split("::", 1)[-1].replace("#", "")
        line = f"{'not ok' if report.failed else 'ok'} {self.count} {name}"
        if report.skipped:
            reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else ""
            line += " # SKIP " + " ".join(reason.removeprefix("Skipped: ").split())
        print(line, flush=True)

    def pytest_collectreport(self, report):
        if not report.passed:
            self.write(report)

    def pytest_runtest_logreport(self, report):
        if report.when == "call" or not report.passed:
            self.write(report)

    def pytest_sessionfinish(self):
        print(f"1..{self.count}", flush=True)
