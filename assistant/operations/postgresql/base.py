import os
from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    """Django's pooled backend, made quick to recover from a restart of the server.

    The pool's own health check waits twice as long after each dead connection, and a restart
    leaves it a whole pool of them.
    """

    pool: Any
    _connection_pools: Any

    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        if not self.pool:
            return connection
        try:
            self.pool.check_connection(connection)
        except psycopg.OperationalError:
            self.pool.putconn(connection)
            self.pool.check()
            return super().get_new_connection(conn_params)
        return connection


# A child that used its parent's pool would talk over the same sockets.
os.register_at_fork(after_in_child=DatabaseWrapper._connection_pools.clear)
