import glob
import os
import shutil
import sqlite3
import tempfile
from pathlib import Path

import requests
from agents import function_tool as tool
from kubernetes import client as k8s
from pymongo import MongoClient
from sqlalchemy import create_engine, delete, text

from shop.models import Order, Session, User

engine = create_engine("postgresql://shop")
users = MongoClient().shop.users


@tool
def by_pattern(pattern: str):  # expect: AGC103
    for path in glob.glob(pattern):
        os.remove(path)


@tool
def by_path_pattern(pattern: str):  # expect: AGC103
    for path in Path("data").glob(pattern):
        path.unlink()


@tool
def one_file(path: str):
    os.remove(path)


@tool
def cleans_up(name: str):
    folder = tempfile.mkdtemp(prefix=name)
    Path(folder, name).write_text("x")
    shutil.rmtree(folder)


@tool
def by_status(status: str):  # expect: AGC103
    Session().query(Order).filter(Order.status == status).delete()


@tool
def by_id(order_id: int):
    Session().query(Order).filter(Order.id == order_id).delete()


@tool
def by_primary_key(key: int):
    User.objects.filter(pk=key).delete()


@tool
def by_ids(ids: list[int]):  # expect: AGC103
    Session().execute(delete(Order).where(Order.id.in_(ids)))


@tool
def by_domain(domain: str):  # expect: AGC103
    users.delete_many({"email": {"$regex": domain}})


@tool
def older_than(days: int):  # expect: AGC103
    sqlite3.connect("shop.db").execute("DELETE FROM orders WHERE age > ?", (days,))


@tool
def by_owner(user_id: int):
    sqlite3.connect("shop.db").execute("DELETE FROM users WHERE user_id = ?", (user_id,))


@tool
def namespace(name: str):  # expect: AGC103
    k8s.CoreV1Api().delete_namespace(name)


@tool
def at_most_five(ids: list[int]):
    if len(ids) > 5:
        raise ValueError("too many")
    for account in ids:
        requests.delete(f"https://example.com/accounts/{account}")


@tool
def asks_above_five(ids: list[int]):
    if len(ids) > 5:
        if input(f"Delete {len(ids)}? [y/N] ") != "y":
            return
    for account in ids:
        requests.delete(f"https://example.com/accounts/{account}")


@tool
def model_can_force(ids: list[int], force: bool):  # expect: AGC103
    if not force:
        input("Delete? ")
    for account in ids:
        requests.delete(f"https://example.com/accounts/{account}")


@tool
def asks_afterwards(ids: list[int]):  # expect: AGC103
    [requests.delete(f"https://example.com/accounts/{account}") for account in ids]
    input("Was that right? ")


@tool(needs_approval=True)
def approved(folder: str):
    shutil.rmtree(folder)


@tool
def any_sql(query: str):  # expect: AGC103
    with engine.begin() as connection:
        return connection.execute(text(query)).all()


@tool
def selects_only(query: str):
    if not query.strip().lower().startswith("select"):
        return "refused"
    with engine.begin() as connection:
        return connection.execute(text(query)).all()


@tool
def refuses_only_drop(query: str):  # expect: AGC103
    if "drop" in query.lower():
        return "refused"
    with engine.begin() as connection:
        return connection.execute(text(query)).all()


@tool
def refuses_every_write(query: str):
    if any(word in query.lower() for word in ("insert", "update", "delete", "drop", "alter", "truncate")):
        return "refused"
    with engine.begin() as connection:
        return connection.execute(text(query)).all()


@tool
def read_only(query: str):
    return sqlite3.connect("file:shop.db?mode=ro", uri=True).execute(query).fetchall()


@tool
def searches(query: str):
    return sqlite3.connect("shop.db").execute("SELECT * FROM notes WHERE body LIKE ?", (query,)).fetchall()
