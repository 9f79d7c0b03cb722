package dev.weir.pipeline.feed.sls;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.aliyun.odps.commons.transport.Request;
import com.aliyun.openservices.log.exception.LogException;
import com.aliyun.openservices.log.http.client.ClientConfiguration;
import com.aliyun.openservices.log.http.comm.DefaultServiceClient;
import com.aliyun.openservices.log.http.comm.ResponseMessage;
import com.aliyun.openservices.log.http.signer.SignVersion;
import dev.weir.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.SSLConnectionSocketFactory;
import org.apache.hc.core5.concurrent.Cancellable;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** The SDK's HTTP layer, changed to verify certificates and host names and to end every request. */
final class VerifyingTransport extends DefaultServiceClient {
  private final SlsAccess access;

  VerifyingTransport(SlsAccess access) {
    super(configuration(access));
    this.access = access;
    // The SDK has just built a client that trusts anyone.
    connectionManager.close();
    Timeout timeout = Timeout.of(access.timeout());
    connectionManager =
        PoolingHttpClientConnectionManagerBuilder.create()
            .setSSLSocketFactory(new SSLConnectionSocketFactory(trust(access.caFile())))
            .setDefaultConnectionConfig(
                ConnectionConfig.custom()
                    .setConnectTimeout(timeout)
                    .setSocketTimeout(timeout)
                    .setValidateAfterInactivity(TimeValue.ofSeconds(2))
                    .build())
            .build();
    Executor atDeadline =
        CompletableFuture.delayedExecutor(timeout.toMilliseconds(), MILLISECONDS, Runnable::run);
    httpClient =
        HttpClients.custom()
            .setConnectionManager(connectionManager)
            .setDefaultCredentialsProvider(proxyLogin(access.proxy()))
            .disableContentCompression()
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .addExecInterceptorFirst(
                "deadline",
                (request, scope, chain) -> {
                  // A socket timeout alone would never end a reply that trickles.
                  atDeadline.execute(((Cancellable) scope.originalRequest)::cancel);
                  return chain.proceed(request, scope);
                })
            .build();
  }

  /**
   * The SDK's addresses can hold neither a port nor an IP address. The Host header names the
   * project.
   */
  @Override
  public ResponseMessage sendRequestCore(Request request, String charset)
      throws IOException, LogException {
    URI endpoint = access.endpoint();
    String url = request.getUri();
    request.setUrl(
        endpoint.getScheme()
            + "://"
            + (access.isMachine() ? "" : access.project() + ".")
            + endpoint.getAuthority()
            + url.substring(url.indexOf('/', "https://".length())));
    return super.sendRequestCore(request, charset);
  }

  private static ClientConfiguration configuration(SlsAccess access) {
    ClientConfiguration configuration = new ClientConfiguration();
    configuration.setRetryDisabled(true);
    configuration.setConnectionTimeout((int) access.timeout().toMillis());
    configuration.setSocketTimeout((int) access.timeout().toMillis());
    if (access.v4Region() != null) {
      configuration.setSignatureVersion(SignVersion.V4);
      configuration.setRegion(access.v4Region());
    }
    if (access.proxy() != null) {
      configuration.setProxyHost(access.proxy().address().getHost());
      configuration.setProxyPort(access.proxy().address().getPort());
    }
    return configuration;
  }

  /** Kept from the SDK, which would send the proxy's password on to the service. */
  private static BasicCredentialsProvider proxyLogin(SlsAccess.@Nullable HttpProxy proxy) {
    BasicCredentialsProvider login = new BasicCredentialsProvider();
    if (proxy != null && proxy.user() != null) {
      login.setCredentials(
          new AuthScope(proxy.address().getHost(), proxy.address().getPort()),
          new UsernamePasswordCredentials(proxy.user(), proxy.password().toCharArray()));
    }
    return login;
  }

  private static SSLContext trust(@Nullable String caFile) {
    if (caFile == null) {
      return SSLContexts.createSystemDefault();
    }
    try (InputStream pem = Files.newInputStream(Path.of(caFile))) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        trusted.setCertificateEntry("ca" + trusted.size(), certificate);
      }
      return SSLContexts.custom().loadTrustMaterial(trusted, null).build();
    } catch (IOException | GeneralSecurityException e) {
      throw new ProblemException(
          "Option 'caFile' must name a readable PEM file of certificates, not " + caFile + ".", e);
    }
  }
}
