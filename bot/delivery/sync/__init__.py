"""Keeps Discord messages in step with what they should show. It knows no game.

A `SyncedMessage` is one message. Its `MessageKind` says what to render, where and how urgently, and its
`Sender`, which is a `Pacer`, decides when to write and by which route. A `MessageStore` makes and stores them.
"""
