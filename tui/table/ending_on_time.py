def ending_rows(table):
    return table.session.ending_choices()
