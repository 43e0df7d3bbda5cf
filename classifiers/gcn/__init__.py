"""The text GCN for defect types (POIDT-GCNN), made to score texts that it has not seen."""
