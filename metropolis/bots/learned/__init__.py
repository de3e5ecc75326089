"""`hard` and `expert`, which judge by the value network. Importing its modules loads numpy."""
