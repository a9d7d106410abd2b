from .ask_rate.audit import audit_ask_rate as audit_ask_rate
from .ask_rate.report import AskRateReport as AskRateReport
from .query_bank.audit import audit_query_bank as audit_query_bank
from .query_bank.report import QueryBankReport as QueryBankReport
from .rule.audit import audit_rule as audit_rule
from .rule.report import RuleReport as RuleReport
