publisher: Dipartimento della Protezione Civile
licence: CC-BY-4.0
