"""Every generator, taught from the same levels and judged on the same others."""
