const SIGNED_OUT = 4401;
const PING_EVERY = 15000;

/** A socket that reconnects by itself, and asks for the entries beyond `after()` when it does or pings. */
export function connect({ url, after, onEvent, onLost }) {
  let socket, isAlive, delay = 500;

  function open() {
    socket = new WebSocket(`${url}?after=${after()}`);
    isAlive = true;
    socket.onmessage = ({ data }) => {
      isAlive = true;
      delay = 500;
      onEvent(JSON.parse(data));
    };
    socket.onclose = ({ code }) => (code === SIGNED_OUT ? location.reload() : retry());
  }

  function retry() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
    onLost();
    setTimeout(open, delay);
    delay = Math.min(delay * 2, 5000);
  }

  function send(event) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(event));
  }

  // A phone that loses its signal is never told that the socket has closed.
  setInterval(() => {
    if (socket && !isAlive) return retry();
    isAlive = false;
    send({ type: "ping", after: after() });
  }, PING_EVERY);

  open();
  return send;
}
