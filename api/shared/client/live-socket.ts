import ReconnectingWebSocket from 'reconnecting-websocket';
import { HEARTBEAT_INTERVAL_MS, type ClientMessage, type ServerMessage } from '../live.ts';

export type ConnectionStatus = 'closed' | 'connecting' | 'open' | 'reconnecting';

export interface SocketOptions {
  url: string | (() => Promise<string>);
  retryMs?: number;
  /** How long without a heartbeat means that the connection is lost. */
  silenceMs?: number;
  /** For where there is no global one. */
  WebSocket?: unknown;
}

interface SocketEvents {
  onStatus: (status: ConnectionStatus, before: ConnectionStatus) => void;
  onMessage: (message: ServerMessage) => void;
}

const RETRY_MS = 3_000;
const SILENCE_MS = HEARTBEAT_INTERVAL_MS + 10_000;
const CONNECT_TIMEOUT_MS = 10_000;

/** One connection that comes back by itself, unless it was closed on purpose. */
export class LiveSocket {
  status: ConnectionStatus = 'closed';
  private socket: ReconnectingWebSocket | undefined;
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  private heartbeatDueBy = 0;

  constructor(
    private readonly options: SocketOptions,
    private readonly events: SocketEvents,
  ) {}

  /** Replaces any connection there is, as the server reads the session only at the handshake. */
  open(): void {
    this.connect(this.status === 'reconnecting' ? 'reconnecting' : 'connecting');
  }

  close(): void {
    this.discard();
    this.setStatus('closed');
  }

  /** For when the device wakes or finds a network: timers do not run while it sleeps. */
  check(): void {
    const overdue = this.status === 'open' && Date.now() > this.heartbeatDueBy;
    if (overdue || this.status === 'reconnecting') this.connect('reconnecting');
  }

  /** Nothing is queued: whoever needs something said says it again on each `open`. */
  send(message: ClientMessage): void {
    if (this.status === 'open') this.socket?.send(JSON.stringify(message));
  }

  // Always a new instance: one that is closed during its retry wait can never connect again.
  private connect(status: ConnectionStatus): void {
    this.discard();
    const { url, WebSocket, retryMs = RETRY_MS } = this.options;
    const socket = new ReconnectingWebSocket(url, [], {
      WebSocket,
      minReconnectionDelay: retryMs,
      maxReconnectionDelay: retryMs,
      connectionTimeout: CONNECT_TIMEOUT_MS,
      maxEnqueuedMessages: 0,
    });
    socket.onopen = () => {
      this.expectHeartbeat();
      this.setStatus('open');
    };
    socket.onclose = () => {
      clearTimeout(this.watchdog);
      this.setStatus('reconnecting');
    };
    socket.onmessage = ({ data }) => this.receive(String(data));
    this.socket = socket;
    this.setStatus(status);
  }

  private discard(): void {
    clearTimeout(this.watchdog);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = undefined;
  }

  private receive(text: string): void {
    try {
      const message = JSON.parse(text) as ServerMessage;
      if (message.type === 'heartbeat') this.expectHeartbeat();
      this.events.onMessage(message);
    } catch (error) {
      console.error('A live message could not be read', error);
    }
  }

  private expectHeartbeat(): void {
    const { silenceMs = SILENCE_MS } = this.options;
    clearTimeout(this.watchdog);
    this.heartbeatDueBy = Date.now() + silenceMs;
    this.watchdog = setTimeout(() => this.connect('reconnecting'), silenceMs);
  }

  private setStatus(status: ConnectionStatus): void {
    const before = this.status;
    this.status = status;
    if (status !== before) this.events.onStatus(status, before);
  }
}
