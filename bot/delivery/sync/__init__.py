"""Keeps Discord messages in step with what they should show. It knows no game.

A `SyncedMessage` is one message. Its `MessageKind` says what to render, where and how urgently, its
`Pacer` decides when to write, and its `Sender` by which route. A `MessageStore` makes and stores them.
"""
