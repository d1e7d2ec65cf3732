import { getOAuthProtectedResourceMetadataUrl } from '@modelcontextprotocol/server';

export interface SignInOptions {
  /** The issuer URL of the OAuth server that hosts should send their users to. */
  authServer?: string | undefined;
}

export const metadataPath = '/.well-known/oauth-protected-resource';

/** The address as the host knows it. Anything but loopback is reached through a proxy that ends HTTPS. */
function publicUrl(request: Request, path: string): URL {
  const { host, hostname, protocol } = new URL(request.url);
  return new URL(`${/^(localhost|127\.0\.0\.1)$/.test(hostname) ? protocol : 'https:'}//${host}${path}`);
}

/** The document that tells a host where to sign in (RFC 9728), if `request` asks for it. */
export function signInMetadata(request: Request, { authServer }: SignInOptions): Response | undefined {
  const { pathname } = new URL(request.url);
  if (!authServer || (!pathname.startsWith(`${metadataPath}/`) && pathname !== metadataPath))
    return undefined;
  const resource = publicUrl(request, pathname.slice(metadataPath.length));
  return Response.json({ resource, authorization_servers: [authServer] });
}

/** Hosts start OAuth only on a 401. They take a refusal inside a 200 for a tool that failed. */
export function signInChallenge(request: Request, { authServer }: SignInOptions): Response {
  const metadata = getOAuthProtectedResourceMetadataUrl(publicUrl(request, new URL(request.url).pathname));
  const headers = { 'www-authenticate': authServer ? `Bearer resource_metadata="${metadata}"` : 'Bearer' };
  return Response.json(
    { error: 'invalid_token', error_description: 'Sign in first.' },
    { status: 401, headers },
  );
}
