# SPDX-License-Identifier: GPL-3.0-or-later
"""Helpers for the pytest suites."""
