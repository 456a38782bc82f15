"""Sends plain text by e-mail or to Slack. No error quotes an address, since both hold secrets."""

import html
import smtplib
import ssl
from collections.abc import Callable
from email.message import EmailMessage
from email.utils import formatdate, getaddresses, make_msgid
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from mapslake.errors import MapslakeError
from mapslake.settings import Settings, is_loopback

TIMEOUT_S = 15
_SMTP_PORTS = {"smtp": 25, "smtps": 465}


class Message(NamedTuple):
    subject: str
    body: str


def list_channels(settings: Settings) -> dict[str, Callable[[Message], None]]:
    channels: dict[str, Callable[[Message], None]] = {}
    if settings.alert_email:
        channels["e-mail"] = partial(send_email, settings)
    if settings.slack_webhook_url:
        channels["Slack"] = partial(post_to_slack, settings.slack_webhook_url)
    return channels


def send_email(settings: Settings, message: Message) -> None:
    try:
        url = urlsplit(settings.smtp_url or "")
        port = url.port or _SMTP_PORTS.get(url.scheme, 0)
    except ValueError:
        url = urlsplit("")
    if url.scheme not in _SMTP_PORTS or not url.hostname:
        raise MapslakeError(
            "To send alerts by e-mail, set MAPSLAKE_SMTP_URL like smtp://user:password@host:587."
        )
    mail, tls = _write_email(settings, message), ssl.create_default_context()
    connect = partial(smtplib.SMTP_SSL, context=tls) if url.scheme == "smtps" else smtplib.SMTP
    try:
        with connect(url.hostname, port, timeout=TIMEOUT_S) as server:
            server.ehlo_or_helo_if_needed()
            is_exposed = url.scheme == "smtp" and not is_loopback(url.hostname)
            # With a password this raises unless the server can encrypt.
            if is_exposed and (url.username or server.has_extn("starttls")):
                server.starttls(context=tls)
            if url.username:
                server.login(unquote(url.username), unquote(url.password or ""))
            server.send_message(mail)
    except (OSError, ValueError) as error:
        code = f" {error.smtp_code}" if isinstance(error, smtplib.SMTPResponseException) else ""
        raise MapslakeError(
            f"The alert was not sent by e-mail ({type(error).__name__}{code}). Check "
            "MAPSLAKE_SMTP_URL and MAPSLAKE_ALERT_EMAIL."
        ) from None


def _write_email(settings: Settings, message: Message) -> EmailMessage:
    listed = getaddresses([(settings.alert_email or "").replace(";", ",")])
    recipients = [address for _, address in listed]
    if not all("@" in address for address in recipients or [""]):
        raise MapslakeError("MAPSLAKE_ALERT_EMAIL must be e-mail addresses, separated by commas.")
    mail = EmailMessage()
    mail["Subject"] = " ".join(message.subject.split())
    mail["From"] = " ".join((settings.alert_from or recipients[0]).split())
    mail["To"] = ", ".join(recipients)
    mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain="mapslake.invalid")
    mail["Auto-Submitted"] = "auto-generated"
    mail.set_content(message.body, cte="quoted-printable")
    return mail


def post_to_slack(webhook_url: str, message: Message) -> None:
    import requests

    # Escaped, a publisher's `<!channel>` or `<address|words>` calls nobody and links nowhere.
    text = html.escape(f"{message.subject}\n\n{message.body}", quote=False)
    content = {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    try:
        reply = requests.post(webhook_url, json=content, timeout=TIMEOUT_S, allow_redirects=False)
        fault = None if 200 <= reply.status_code < 300 else f"HTTP {reply.status_code}"
    except (requests.RequestException, ValueError) as error:
        fault = type(error).__name__
    if fault:
        raise MapslakeError(
            f"The alert was not sent to Slack ({fault}). Check MAPSLAKE_SLACK_WEBHOOK_URL."
        )
