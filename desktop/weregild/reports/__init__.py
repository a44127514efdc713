"""What goes on paper, as blocks of HTML that a page never breaks inside."""
