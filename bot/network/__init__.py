"""The connection to Discord: proxies, certificates, the gateway, and noticing when it fails."""
