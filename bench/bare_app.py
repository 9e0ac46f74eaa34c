"""FastAPI routes that do no work, served as the gateway is: bare_app.py PORT BODY_FILE."""

import sys
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Response

app, body = FastAPI(), Path(sys.argv[2]).read_bytes()


@app.get("/unchanged/{game_id}")
async def unchanged(game_id: str) -> Response:
    return Response(None, 304)


@app.get("/whole/{game_id}")
async def whole(game_id: str) -> Response:
    return Response(body, media_type="application/json")


uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), access_log=False, server_header=False, log_level="error")
