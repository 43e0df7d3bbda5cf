"""Lists that take as long on a large site as on a small one."""
