import ipaddr from 'ipaddr.js';

/** Some proxies add the client's port, which differs for each connection. */
const WITH_PORT = /^(?:([\d.]+):\d+|\[(.+)\](?::\d+)?)$/;

/** The one spelling of a client's IP address. */
export function addressOf(given: string): string {
  const text = given.replace(WITH_PORT, '$1$2');
  return ipaddr.IPv6.isValid(text) ? ipaddr.process(text).toString() : text;
}

/** What counts as one client: an IPv4 address, or the /64 that one IPv6 subscriber is given. */
export function networkOf(given: string): string {
  const address = addressOf(given);
  if (!ipaddr.IPv6.isValid(address)) return address;
  return `${ipaddr.IPv6.networkAddressFromCIDR(`${address}/64`).toString()}/64`;
}
