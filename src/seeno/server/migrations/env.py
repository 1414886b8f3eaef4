"""Alembic runs this file, with the connection that ``upgrade`` hands it."""

from alembic import context

if __name__ == "env_py":  # Alembic's name for it. Tools that import every module do nothing.
    context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
    context.run_migrations()
