// An OpenID Connect provider on loopback, at which any name signs in. It prints its issuer.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1", () => {
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const client = {
    client_id: "keywright",
    client_secret: "only-for-tests",
    redirect_uris: ["http://testserver/sign-in/oidc/done/"],
  };
  server.on("request", new Provider(issuer, { clients: [client] }).callback());
  console.log(issuer);
});
