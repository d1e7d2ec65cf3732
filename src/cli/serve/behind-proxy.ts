import { BlockList, isIP } from 'node:net';
import { peerAddresses } from '../../server/http/rate-limit.js';

const privateNetworks = new BlockList();
for (const range of [
  '127.0.0.0/8',
  '10.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '100.64.0.0/10',
  '::1/128',
  'fc00::/7',
]) {
  const [address = '', bits] = range.split('/');
  privateNetworks.addSubnet(address, Number(bits), isIP(address) === 6 ? 'ipv6' : 'ipv4');
}

/**
 * The client's address behind `proxies` proxies. Each adds the address that it saw to the end of
 * X-Forwarded-For, so what a client wrote there is never read. Nor is the header of a peer on the open internet.
 */
export function forwardedAddress(proxies: number): (request: Request) => string | undefined {
  return (request) => {
    const peer = peerAddresses.get(request) ?? '';
    if (!proxies || !privateNetworks.check(peer, isIP(peer) === 6 ? 'ipv6' : 'ipv4')) return undefined;
    const hops = request.headers.get('x-forwarded-for')?.split(',') ?? [];
    // Some proxies add the port.
    const address = hops
      .slice(-proxies)[0]
      ?.trim()
      .replace(/^\[(.*)\].*|^([\d.]+):\d+$/, '$1$2');
    return address && isIP(address) ? address : undefined;
  };
}
