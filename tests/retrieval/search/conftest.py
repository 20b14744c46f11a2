from support.reports import reports_store as reports_store
