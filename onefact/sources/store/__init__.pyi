from .build import build_store as build_store
from .connection import check_store as check_store
from .source import StoreSource as StoreSource
from .source import open_store as open_store
