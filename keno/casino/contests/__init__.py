"""Keno night: joining it, running it and showing it. Admins plan it in `admin/nights.py`."""
