"""Which pooled response to judge next. The live queue and `replay` both call `orders.rank`."""
