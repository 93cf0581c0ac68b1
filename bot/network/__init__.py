"""The way to Discord: proxies, certificates, the gateway, and noticing when the line is down."""
