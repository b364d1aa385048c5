"""Jobs that span the layers below."""
