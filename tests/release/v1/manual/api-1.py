import random
import httpx

http = httpx.Client(base_url="http://127.0.0.1:8000")
seat = http.post("/api/tables", json={"game": "nerdball", "name": "Robot"}).json()
http.headers["Authorization"] = f"Bearer {seat['token']}"
table = f"/api/tables/{seat['table']}"

state = http.post(f"{table}/start").json()
while state["status"] != "over":
    if state["offers"]:
        offer = random.choice(state["offers"])
        move = offer["move"]
        for field in offer["fields"]:
            if field["kind"] == "text":
                move[field["name"]] = "Beep."
            elif field["kind"] == "int":
                move[field["name"]] = random.randint(field["min"], field["max"])
            else:
                move[field["name"]] = random.choice(field["choices"])
        http.post(f"{table}/moves", json={"seen": state["seq"], "move": move})
    state = http.get(table).json()
print(state["result"]["headline"])
